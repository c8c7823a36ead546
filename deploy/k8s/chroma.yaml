# The server comes with the knowledge service's client, so their versions match.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: chroma}
spec:
  serviceName: chroma
  selector: {matchLabels: {app: chroma}}
  template:
    metadata: {labels: {app: chroma}}
    spec:
      securityContext: {runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001, fsGroupChangePolicy: OnRootMismatch}
      containers:
        - name: chroma
          image: leadline-knowledge
          command: [chroma, run, --path, /home/leadline/chroma, --host, 0.0.0.0, --port, "8000"]
          env: [{name: RUST_LOG, value: warn}]
          ports: [{name: http, containerPort: 8000}]
          startupProbe: {httpGet: {path: /api/v2/heartbeat, port: http}, periodSeconds: 2, failureThreshold: 90}
          livenessProbe: {httpGet: {path: /api/v2/heartbeat, port: http}, timeoutSeconds: 5, failureThreshold: 6}
          readinessProbe: {httpGet: {path: /api/v2/heartbeat, port: http}, timeoutSeconds: 5}
          resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 4Gi}}
          volumeMounts:
            - {name: data, mountPath: /home/leadline}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: chroma}
spec:
  clusterIP: None
  selector: {app: chroma}
  ports: [{name: http, port: 8000}]
