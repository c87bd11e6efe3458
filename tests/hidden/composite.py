"""The secrets of a composite challenge: only what each result will bring."""


def change(data, s):
    results = {"disaster": "Other woe.", "miracle": "Other joy."}
    round_results = {tier: "Other news." for tier in data.get("round_results", ())}
    return data | {"results": results, "round_results": round_results, "benefit": "Other gains."}
