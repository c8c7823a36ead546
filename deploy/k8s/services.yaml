# What differs between the services. patches/service.yaml has what they share.
apiVersion: apps/v1
kind: Deployment
metadata: {name: analyst, labels: {role: service}}
spec:
  replicas: 2
  selector: {matchLabels: {app: analyst}}
  template:
    metadata: {labels: {app: analyst}}
    spec:
      containers:
        - name: service
          image: leadline-analyst
          args: [serve, analyst, --host, 0.0.0.0]
          resources: {requests: {cpu: 100m, memory: 384Mi}, limits: {memory: 2Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: events, labels: {role: service}}
spec:
  replicas: 2
  selector: {matchLabels: {app: events}}
  template:
    metadata: {labels: {app: events}}
    spec:
      containers:
        - name: service
          image: leadline-events
          args: [serve, events, --host, 0.0.0.0]
          resources: {requests: {cpu: 100m, memory: 192Mi}, limits: {memory: 1Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway, labels: {role: service}}
spec:
  replicas: 2
  selector: {matchLabels: {app: gateway}}
  template:
    metadata: {labels: {app: gateway}}
    spec:
      containers:
        - name: service
          image: leadline-gateway
          args: [serve, gateway, --host, 0.0.0.0, --port, "8420"]
          ports: [{name: http, containerPort: 8420}]
          resources: {requests: {cpu: 250m, memory: 192Mi}, limits: {memory: 1Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: identity, labels: {role: service}}
spec:
  replicas: 2
  selector: {matchLabels: {app: identity}}
  template:
    metadata: {labels: {app: identity}}
    spec:
      containers:
        - name: service
          image: leadline-identity
          args: [serve, identity, --host, 0.0.0.0]
          env:
            - {name: LEADLINE_ADMIN_KEY, valueFrom: {secretKeyRef: {name: secrets, key: LL_ADMIN_KEY}}}
          resources: {requests: {cpu: 100m, memory: 384Mi}, limits: {memory: 1Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: knowledge, labels: {role: service}}
spec:
  replicas: 2
  selector: {matchLabels: {app: knowledge}}
  template:
    metadata: {labels: {app: knowledge}}
    spec:
      containers:
        - name: service
          image: leadline-knowledge
          args: [serve, knowledge, --host, 0.0.0.0]
          env:
            - {name: LEADLINE_CHROMA_URL, value: "http://chroma:8000"}
          resources: {requests: {cpu: 250m, memory: 768Mi}, limits: {memory: 6Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: mcp-gateway, labels: {role: service}}
spec:
  # Older clients keep a session in one replica, so a second needs sticky routing.
  replicas: 1
  selector: {matchLabels: {app: mcp-gateway}}
  template:
    metadata: {labels: {app: mcp-gateway}}
    spec:
      containers:
        - name: service
          image: leadline-mcp-gateway
          args: [serve, mcp-gateway, --host, 0.0.0.0, --port, "8421"]
          ports: [{name: http, containerPort: 8421}]
          resources: {requests: {cpu: 50m, memory: 192Mi}, limits: {memory: 1Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: notifier, labels: {role: service}}
spec:
  replicas: 2
  selector: {matchLabels: {app: notifier}}
  template:
    metadata: {labels: {app: notifier}}
    spec:
      containers:
        - name: service
          image: leadline-notifier
          args: [serve, notifier, --host, 0.0.0.0]
          resources: {requests: {cpu: 50m, memory: 320Mi}, limits: {memory: 1Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: query, labels: {role: service}}
spec:
  replicas: 2
  selector: {matchLabels: {app: query}}
  template:
    metadata: {labels: {app: query}}
    spec:
      containers:
        - name: service
          image: leadline-query
          args: [serve, query, --host, 0.0.0.0]
          resources: {requests: {cpu: 250m, memory: 512Mi}, limits: {memory: 6Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: report, labels: {role: service}}
spec:
  replicas: 2
  selector: {matchLabels: {app: report}}
  template:
    metadata: {labels: {app: report}}
    spec:
      containers:
        - name: service
          image: leadline-report
          args: [serve, report, --host, 0.0.0.0]
          resources: {requests: {cpu: 100m, memory: 512Mi}, limits: {memory: 2Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: supervisor, labels: {role: service}}
spec:
  replicas: 2
  selector: {matchLabels: {app: supervisor}}
  template:
    metadata: {labels: {app: supervisor}}
    spec:
      containers:
        - name: service
          image: leadline-supervisor
          args: [serve, supervisor, --host, 0.0.0.0]
          resources: {requests: {cpu: 250m, memory: 384Mi}, limits: {memory: 2Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: watcher, labels: {role: service}}
spec:
  replicas: 2
  selector: {matchLabels: {app: watcher}}
  template:
    metadata: {labels: {app: watcher}}
    spec:
      containers:
        - name: service
          image: leadline-watcher
          args: [serve, watcher, --host, 0.0.0.0]
          resources: {requests: {cpu: 100m, memory: 384Mi}, limits: {memory: 1Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: workspace, labels: {role: service}}
spec:
  replicas: 2
  selector: {matchLabels: {app: workspace}}
  template:
    metadata: {labels: {app: workspace}}
    spec:
      containers:
        - name: service
          image: leadline-workspace
          args: [serve, workspace, --host, 0.0.0.0]
          resources: {requests: {cpu: 50m, memory: 192Mi}, limits: {memory: 512Mi}}
