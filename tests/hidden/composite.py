"""The secrets of a composite challenge: only what each result will bring."""


def change(data, s):
    results = {"disaster": "Other woe.", "miracle": "Other joy."}
    round_results = dict.fromkeys(data.get("round_results", ()), "Other news.")
    return data | {"results": results, "round_results": round_results, "benefit": "Other gains."}
