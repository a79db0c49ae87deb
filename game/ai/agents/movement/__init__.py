"""Act: from "go there" to a step, for every agent at once.

    moving.py             one tick of all that follows, in order
    orders.py             what each agent has been told, and how far it has got
    goals.py              where that is now, since a goal may follow a moving target
    navigation.py         path finding: the next waypoint, renewed a few agents at a time
    plain.py              path following: steering for the waypoint, noticing arrival and turning, for one agent
    following.py          the same for a crowd, on arrays
    plain_collisions.py   separation from other bodies, and sliding along walls, for a few agents
    collisions.py         the same for a crowd
    throng.py             how the greatest crowds steer on only every other tick

No whole path is stored. Goals move all the time, so an agent asks a Dijkstra map for the next place that it can walk
straight to, and asks again when it gets there. One map from a target serves everyone who is chasing it.
"""
