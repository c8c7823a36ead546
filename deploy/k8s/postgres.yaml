# One server, with no standby. For another, leave this file out and set LL_DATABASE_URL in secrets.env.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: postgres}
spec:
  serviceName: postgres
  selector: {matchLabels: {app: postgres}}
  template:
    metadata: {labels: {app: postgres}}
    spec:
      terminationGracePeriodSeconds: 60
      securityContext: {runAsUser: 999, runAsGroup: 999, fsGroup: 999, fsGroupChangePolicy: OnRootMismatch}
      containers:
        - name: postgres
          image: postgres:18-trixie
          args: [postgres, -p, "5432", -c, max_connections=600, -c, shared_buffers=512MB, -c, work_mem=32MB,
                 -c, max_wal_size=2GB, -c, jit=off, -c, log_min_error_statement=panic]
          env:
            - {name: POSTGRES_USER, value: leadline}
            - {name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: secrets, key: LL_POSTGRES_PASSWORD}}}
            - name: POSTGRES_INITDB_ARGS
              value: --auth=scram-sha-256 --encoding=UTF8 --locale=C --locale-provider=builtin --builtin-locale=C.UTF-8
          ports: [{name: clients, containerPort: 5432}]
          # It has no liveness probe, since a restart would only lengthen a recovery.
          readinessProbe: {exec: {command: [pg_isready, -h, 127.0.0.1, -p, "5432", -U, leadline]}, periodSeconds: 5, timeoutSeconds: 5}
          resources: {requests: {cpu: 500m, memory: 2Gi}, limits: {memory: 6Gi}}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql}
            - {name: setup, mountPath: /docker-entrypoint-initdb.d, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            - {name: sockets, mountPath: /var/run/postgresql}
            - {name: shared-memory, mountPath: /dev/shm}
      volumes:
        - {name: setup, configMap: {name: postgres}}
        - {name: tmp, emptyDir: {}}
        - {name: sockets, emptyDir: {}}
        - {name: shared-memory, emptyDir: {medium: Memory, sizeLimit: 512Mi}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 50Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: postgres}
spec:
  clusterIP: None
  selector: {app: postgres}
  ports: [{name: clients, port: 5432}]
