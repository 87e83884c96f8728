"""Findings from language models: the extractor proposes, and the auditor objects."""

from epigraph.chats.view import View
from epigraph.core.errors import Drop
from epigraph.extraction.audit import Audit, apply_audit
from epigraph.extraction.model import Findings
from epigraph.extraction.prompts import auditor_prompt, extractor_prompt
from epigraph.llm import Models, Usage


async def propose_with_models(
    models: Models, view: View, *, workspace: str, usage: Usage
) -> tuple[Findings, list[Drop]]:
    """Audited findings, not yet verified. If the audit fails, nothing unaudited is returned."""
    findings = await models.propose(
        extractor_prompt(view), Findings, workspace=workspace, usage=usage
    )
    attributed = any(each.proposition for each in findings.attribution)
    if not (findings.propositions or findings.links or attributed):
        return findings, []
    audit = await models.propose(
        auditor_prompt(view, findings), Audit, workspace=workspace, usage=usage, auditor=True
    )
    return apply_audit(findings, audit)
