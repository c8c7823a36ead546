apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: analyst}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: analyst}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: events}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: events}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: gateway}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: gateway}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: identity}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: identity}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: knowledge}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: knowledge}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: mcp-gateway}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: mcp-gateway}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: notifier}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: notifier}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: query}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: query}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: report}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: report}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: supervisor}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: supervisor}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: watcher}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: watcher}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: workspace}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: workspace}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: nats}
spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: nats}}}
