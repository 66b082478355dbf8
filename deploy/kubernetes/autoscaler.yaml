apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: tankarena
spec:
  fleetName: tankarena
  policy:
    type: Counter
    counter: # all in seats
      key: players
      bufferSize: 512 # kept free
      minCapacity: 512
      maxCapacity: 25600
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
