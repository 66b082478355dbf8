apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: tankarena
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: TCP # Agones' default is UDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 256 # max-matches times max-players; the server reports the same
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7778"
        spec:
          terminationGracePeriodSeconds: 150 # longer than the server's drain-timeout
          containers:
            - name: server
              image: registry.example.org/tankarena-server:0.1.0
              env:
                - name: TANKARENA_MAX_MATCHES
                  value: "16"
                - name: TANKARENA_ADMIN_LISTEN # inside the cluster only: it has no host port
                  value: ":7778"
                - name: TANKARENA_DRAIN_TIMEOUT
                  value: 2m
                - name: TANKARENA_BANS
                  value: /bans/bans.txt
                - name: TANKARENA_LOG_FORMAT
                  value: json
              resources:
                requests:
                  cpu: 250m
                  memory: 128Mi
                limits:
                  memory: 256Mi # no CPU limit, since throttling would make ticks late
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
              volumeMounts:
                - name: state
                  mountPath: /data
                - name: bans
                  mountPath: /bans
                  readOnly: true
          volumes:
            - name: state
              emptyDir: {}
            - name: bans # one list for the whole fleet, under the key bans.txt
              configMap:
                name: tankarena-bans
                optional: true
