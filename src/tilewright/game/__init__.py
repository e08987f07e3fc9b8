"""The game itself: boards, moves, rules, the referee, records and pictures."""
