apiVersion: apps/v1
kind: StatefulSet
metadata: {name: nats}
spec:
  serviceName: nats
  replicas: 3
  # No node is ready before a second one is there.
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: nats}}
  template:
    metadata: {labels: {app: nats}}
    spec:
      terminationGracePeriodSeconds: 60
      securityContext: {runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001, fsGroupChangePolicy: OnRootMismatch}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
          nodeTaintsPolicy: Honor
          labelSelector: {matchLabels: {app: nats}}
      containers:
        - name: nats
          image: nats:2.12-alpine
          command: [nats-server, --config, /etc/leadline/nats-cluster.conf, --name, $(POD_NAME), --store_dir, /data,
                    --addr, 0.0.0.0, --port, "4222", --http_port, "8222"]
          envFrom: [{secretRef: {name: nats-logins, optional: true}}]
          env:
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: NATS_PASSWORD, valueFrom: {secretKeyRef: {name: secrets, key: LL_NATS_PASSWORD}}}
            - {name: NATS_ROUTE_PASSWORD, valueFrom: {secretKeyRef: {name: secrets, key: LL_NATS_ROUTE_PASSWORD}}}
            - {name: NATS_CLUSTER_ADDRESS, value: '"0.0.0.0:6222"'}
            - name: NATS_ROUTES
              value: >-
                ["nats://route:$(NATS_ROUTE_PASSWORD)@nats-0.nats:6222",
                "nats://route:$(NATS_ROUTE_PASSWORD)@nats-1.nats:6222",
                "nats://route:$(NATS_ROUTE_PASSWORD)@nats-2.nats:6222"]
            - {name: GOMEMLIMIT, value: 1600MiB}
          ports:
            - {name: clients, containerPort: 4222}
            - {name: routes, containerPort: 6222}
            - {name: monitoring, containerPort: 8222}
          startupProbe: {httpGet: {path: /healthz, port: monitoring}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 180}
          livenessProbe: {httpGet: {path: "/healthz?js-enabled-only=true", port: monitoring}, periodSeconds: 30, timeoutSeconds: 5}
          readinessProbe: {httpGet: {path: "/healthz?js-server-only=true", port: monitoring}, timeoutSeconds: 5}
          # It hands over the streams that it leads before it goes.
          lifecycle: {preStop: {exec: {command: [nats-server, --signal, ldm=1]}}}
          resources: {requests: {cpu: 250m, memory: 512Mi}, limits: {memory: 2Gi}}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /etc/leadline, readOnly: true}
      volumes:
        - {name: config, configMap: {name: nats}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 30Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: nats}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: nats}
  ports:
    - {name: clients, port: 4222}
    - {name: routes, port: 6222}
    - {name: monitoring, port: 8222}
