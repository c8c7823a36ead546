apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [scaling.yaml]
patches:
  # Otherwise each `kubectl apply` would undo the scaling.
  - target: {kind: Deployment, name: knowledge|report|supervisor}
    patch: |
      - {op: remove, path: /spec/replicas}
