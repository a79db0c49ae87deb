from game.ai.behavior import BUILT_IN, Brain, Check, DryRun, Stub, TreeFile

NODES = BUILT_IN.plus(Stub, Check)


def document(body, **subtrees):
    """The body starts on line 1, and each subtree on a new line."""
    others = "".join(f'\n<BehaviorTree ID="{name}">{text}</BehaviorTree>' for name, text in subtrees.items())
    main = f'<BehaviorTree ID="Main">{body}</BehaviorTree>'
    return f'<root BTCPP_format="4" main_tree_to_execute="Main">{main}{others}</root>'


def brain_for(body, nodes=NODES, seed=0, **subtrees):
    return Brain(TreeFile.from_text(document(body, **subtrees)).build(nodes), seed)


def stub(name, results, extra=""):
    return f'<Stub name="{name}" results="{results}" {extra}/>'


def check(name, results):
    return f'<Check name="{name}" results="{results}"/>'


def story(brain, ticks):
    """Each tick as its events and then its status: `a:S b:R RUNNING`."""
    told = []
    for tick in range(ticks):
        agent = DryRun()
        status = brain.tick(agent, tick / 60)
        told.append(" ".join([*agent.events, status.name]))
    return told
