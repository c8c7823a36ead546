# Never down to none: these services also answer calls, which no queue shows.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: supervisor, namespace: leadline}
spec:
  scaleTargetRef: {name: supervisor}
  minReplicaCount: 2
  maxReplicaCount: 8
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.leadline.svc:8222
        account: LEADLINE
        stream: leadline_work
        consumer: leadline_work_turn
        lagThreshold: "20"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: report, namespace: leadline}
spec:
  scaleTargetRef: {name: report}
  minReplicaCount: 2
  maxReplicaCount: 6
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.leadline.svc:8222
        account: LEADLINE
        stream: leadline_work
        consumer: leadline_work_report
        lagThreshold: "4"
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.leadline.svc:8222
        account: LEADLINE
        stream: leadline_work
        consumer: leadline_work_background_report
        lagThreshold: "20"
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: knowledge, namespace: leadline}
spec:
  scaleTargetRef: {name: knowledge}
  minReplicaCount: 2
  maxReplicaCount: 4
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats.leadline.svc:8222
        account: LEADLINE
        stream: leadline_work
        consumer: leadline_work_ingest
        lagThreshold: "8"
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: keda, namespace: leadline}
spec:
  podSelector: {matchLabels: {app: nats}}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: keda}}}]
      ports: [{port: 8222}]
