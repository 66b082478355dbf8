# Finds a server for one player: "kubectl create -f" it, and the answer holds the address and port.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  priorities:
    - type: Counter
      key: players
      order: Ascending # the fewest free seats first, so that matches fill
  selectors:
    # A server in use, with slack for players who were sent there and have not arrived yet.
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: tankarena
      counters:
        players:
          minAvailable: 16
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: tankarena
