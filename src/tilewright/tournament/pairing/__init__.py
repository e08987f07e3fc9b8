"""The pairing methods. They take a `PairingField` and no event, so simulations can use them."""
