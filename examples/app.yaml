kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
---
kind: Service
metadata:
  name: web
