apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: nothing-but-dns}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
# Databases, models, mail and webhooks may be anywhere. Link-local addresses lead to a cloud's own credentials.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: services-out}
spec:
  podSelector: {matchExpressions: [{key: role, operator: In, values: [service, job]}]}
  policyTypes: [Egress]
  egress:
    - to:
        - namespaceSelector: {}
        - ipBlock: {cidr: 0.0.0.0/0, except: [169.254.0.0/16]}
        - ipBlock: {cidr: "2000::/3"}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: gateways}
spec:
  podSelector: {matchExpressions: [{key: app, operator: In, values: [gateway, mcp-gateway]}]}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {leadline-ingress: allowed}}}]
      ports: [{port: 8420}, {port: 8421}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: metrics}
spec:
  podSelector: {matchLabels: {role: service}}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {leadline-metrics: allowed}}}]
      ports: [{port: 9090}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: postgres}
spec:
  podSelector: {matchLabels: {app: postgres}}
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {matchExpressions: [{key: role, operator: In, values: [service, job]}]}}]
      ports: [{port: 5432}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: valkey}
spec:
  podSelector: {matchLabels: {app: valkey}}
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {matchLabels: {role: service}}}]
      ports: [{port: 6379}]
---
# Chroma has no login.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: chroma}
spec:
  podSelector: {matchLabels: {app: chroma}}
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {matchLabels: {app: knowledge}}}]
      ports: [{port: 8000}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: nats}
spec:
  podSelector: {matchLabels: {app: nats}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {matchLabels: {role: service}}
        - namespaceSelector: {matchLabels: {leadline-events: allowed}}
      ports: [{port: 4222}]
    - from: [{podSelector: {matchLabels: {app: nats}}}]
      ports: [{port: 6222}]
  egress:
    - to: [{podSelector: {matchLabels: {app: nats}}}]
      ports: [{port: 6222}]
