apiVersion: batch/v1
kind: Job
metadata: {name: migrate, labels: {step: migrate}}
spec:
  # A new PostgreSQL takes a while to answer.
  backoffLimit: 8
  # A job cannot be changed, so it makes way for the next version's.
  ttlSecondsAfterFinished: 600
  template:
    metadata: {labels: {app: migrate, role: job}}
    spec:
      restartPolicy: Never
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: migrate
          image: leadline-cli
          args: [migrate]
          env:
            - {name: LEADLINE_DATABASE_URL, valueFrom: {secretKeyRef: {name: secrets, key: LL_DATABASE_URL}}}
          resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 512Mi}}
