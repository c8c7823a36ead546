apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: nats
    files: [nats.conf, nats-accounts.conf, nats-cluster.conf]
  - name: postgres
    files: [postgres.sql]
