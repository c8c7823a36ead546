apiVersion: v1
kind: Namespace
metadata:
  name: leadline
  labels: {pod-security.kubernetes.io/enforce: restricted}
