apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: leadline
  # Events must pass as they come, on streams that last, and a load of files may be 2 GiB.
  annotations:
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-body-size: 2100m
spec:
  tls: [{hosts: [leadline.example.com], secretName: leadline-tls}]
  rules:
    - host: leadline.example.com
      http:
        paths:
          - {path: /mcp, pathType: Prefix, backend: {service: {name: mcp-gateway, port: {name: http}}}}
          - {path: /, pathType: Prefix, backend: {service: {name: gateway, port: {name: http}}}}
---
apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  selector: {app: gateway}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: v1
kind: Service
metadata: {name: mcp-gateway}
spec:
  selector: {app: mcp-gateway}
  ports: [{name: http, port: 8421, targetPort: http}]
