# It holds only what can be rebuilt, so there is one, with no disk.
apiVersion: apps/v1
kind: Deployment
metadata: {name: valkey}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: valkey}}
  template:
    metadata: {labels: {app: valkey}}
    spec:
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: valkey
          image: valkey/valkey:9.1-alpine
          command: [sh, -c, 'exec valkey-server --bind 0.0.0.0 --port 6379 --requirepass "$REDISCLI_AUTH" --save "" --maxmemory 256mb --maxmemory-policy volatile-lru']
          env:
            - {name: REDISCLI_AUTH, valueFrom: {secretKeyRef: {name: secrets, key: LL_VALKEY_PASSWORD}}}
          ports: [{name: clients, containerPort: 6379}]
          livenessProbe: {tcpSocket: {port: clients}}
          readinessProbe: {exec: {command: [sh, -c, valkey-cli -p 6379 ping | grep -q PONG]}, timeoutSeconds: 3}
          resources: {requests: {cpu: 50m, memory: 320Mi}, limits: {memory: 512Mi}}
---
apiVersion: v1
kind: Service
metadata: {name: valkey}
spec:
  selector: {app: valkey}
  ports: [{name: clients, port: 6379}]
