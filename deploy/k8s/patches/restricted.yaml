# The `restricted` Pod Security Standard, which the namespace enforces, and a read-only root.
- {op: add, path: /spec/template/spec/securityContext/runAsNonRoot, value: true}
- {op: add, path: /spec/template/spec/securityContext/seccompProfile, value: {type: RuntimeDefault}}
- op: add
  path: /spec/template/spec/containers/0/securityContext
  value: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
- {op: add, path: /spec/template/spec/automountServiceAccountToken, value: false}
# Variables such as CHROMA_PORT would be taken for settings.
- {op: add, path: /spec/template/spec/enableServiceLinks, value: false}
