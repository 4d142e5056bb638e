import re

from bootstrap import ROOT


def test_a_step_in_powershell_says_so():
    """Otherwise actionlint gives it to shellcheck, as Bash."""
    steps = re.split(r"\n +- ", (ROOT / ".github" / "workflows" / "build.yml").read_text("utf-8"))
    powershell = [step for step in steps if re.search(r"\b(Get|Set|New)-[A-Z]", step)]
    assert powershell and all("shell: pwsh" in step for step in powershell)
