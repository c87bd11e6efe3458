"""How a chance is written on a panel, on a chart and in a recap."""


def percent(chance: float, estimated: bool = False) -> str:
    """A whole percentage that never claims a certainty which is not one.

    An `estimated` chance is never certain: winning every simulated game proves nothing.
    """
    whole = round(100 * chance)
    if whole in (0, 100) and (estimated or abs(100 * chance - whole) > 1e-9):
        return ">99%" if whole else "<1%"
    return f"{whole}%"
