"""The nodes of a squad's tree, and those by which a member's tree plays its part."""

from .member import Callout, FindIntercept, FollowRoute, HasRole, InSquad, ReadSquad, ReportReady
from .orders import AssignRole, WaitForRole
from .planning import FindFlank, Regroup, ShareTarget

MEMBER_NODES = (HasRole, InSquad, ReadSquad, ReportReady, FollowRoute, FindIntercept, Callout)
SQUAD_NODES = (AssignRole, WaitForRole, FindFlank, ShareTarget, Regroup)
