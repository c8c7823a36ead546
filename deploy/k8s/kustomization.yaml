# deploy/secrets.sh deploy/k8s/secrets.env && kubectl apply --kustomize deploy/k8s
# See docs/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: leadline

resources:
  - ../servers
  - namespace.yaml
  - services.yaml
  - disruption-budgets.yaml
  - migrate.yaml
  - ingress.yaml
  - network-policies.yaml
  - nats.yaml
  - valkey.yaml
  - chroma.yaml
  - postgres.yaml

# components: [keda]

configMapGenerator:
  - name: settings
    literals:
      - LEADLINE_PUBLIC_URL=https://leadline.example.com
      - LEADLINE_STREAM_REPLICAS=3
      # Only the ingress controller can reach the gateways, so its X-Forwarded-For is believed.
      - FORWARDED_ALLOW_IPS=10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16,fc00::/7

secretGenerator:
  - name: secrets
    envs: [secrets.env]
    # An upgrade applies the job first, and the job needs these.
    options: {labels: {step: migrate}}

images:
  - {name: leadline-cli, newName: registry.example.com/leadline-cli, newTag: 0.1.0}
  - {name: leadline-analyst, newName: registry.example.com/leadline-analyst, newTag: 0.1.0}
  - {name: leadline-events, newName: registry.example.com/leadline-events, newTag: 0.1.0}
  - {name: leadline-gateway, newName: registry.example.com/leadline-gateway, newTag: 0.1.0}
  - {name: leadline-identity, newName: registry.example.com/leadline-identity, newTag: 0.1.0}
  - {name: leadline-knowledge, newName: registry.example.com/leadline-knowledge, newTag: 0.1.0}
  - {name: leadline-mcp-gateway, newName: registry.example.com/leadline-mcp-gateway, newTag: 0.1.0}
  - {name: leadline-notifier, newName: registry.example.com/leadline-notifier, newTag: 0.1.0}
  - {name: leadline-query, newName: registry.example.com/leadline-query, newTag: 0.1.0}
  - {name: leadline-report, newName: registry.example.com/leadline-report, newTag: 0.1.0}
  - {name: leadline-supervisor, newName: registry.example.com/leadline-supervisor, newTag: 0.1.0}
  - {name: leadline-watcher, newName: registry.example.com/leadline-watcher, newTag: 0.1.0}
  - {name: leadline-workspace, newName: registry.example.com/leadline-workspace, newTag: 0.1.0}

patches:
  - path: patches/service.yaml
    target: {kind: Deployment, labelSelector: role=service}
  - path: patches/restricted.yaml
    target: {kind: Deployment|StatefulSet|Job}
