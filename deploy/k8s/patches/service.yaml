apiVersion: apps/v1
kind: Deployment
metadata: {name: every-service}
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {role: service}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
    spec:
      # Longer than LEADLINE_DRAIN_SECONDS and the clean-up after it.
      terminationGracePeriodSeconds: 40
      securityContext: {runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {role: service}}
          matchLabelKeys: [app]
      containers:
        - name: service
          ports: [{name: probes, containerPort: 9090}]
          envFrom:
            - configMapRef: {name: settings}
            - secretRef: {name: private-settings, optional: true}
          env:
            - {name: NATS_PASSWORD, valueFrom: {secretKeyRef: {name: secrets, key: LL_NATS_PASSWORD}}}
            - {name: VALKEY_PASSWORD, valueFrom: {secretKeyRef: {name: secrets, key: LL_VALKEY_PASSWORD}}}
            - {name: LEADLINE_SECRET_KEY, valueFrom: {secretKeyRef: {name: secrets, key: LL_SECRET_KEY}}}
            - {name: LEADLINE_DATABASE_URL, valueFrom: {secretKeyRef: {name: secrets, key: LL_DATABASE_URL}}}
            - {name: LEADLINE_REDIS_URL, value: "redis://:$(VALKEY_PASSWORD)@valkey:6379/0"}
            - name: LEADLINE_NATS_URL
              value: "nats://leadline:$(NATS_PASSWORD)@nats-0.nats:4222,\
                nats://leadline:$(NATS_PASSWORD)@nats-1.nats:4222,\
                nats://leadline:$(NATS_PASSWORD)@nats-2.nats:4222"
          startupProbe: {httpGet: {path: /livez, port: probes}, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 90}
          livenessProbe: {httpGet: {path: /livez, port: probes}, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 6}
          readinessProbe: {httpGet: {path: /readyz, port: probes}, periodSeconds: 5, timeoutSeconds: 3, failureThreshold: 3}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: home, mountPath: /home/leadline}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: home, emptyDir: {}}
