"""Plans the programs that the page must build for a user's package."""

from collections.abc import Mapping

from puzzlepad.core.runs import SOLUTION
from puzzlepad.languages import get_browser_language
from puzzlepad.languages.includes import map_include_names
from puzzlepad.rpc.import_requests import find_unbuildable_helpers
from puzzlepad.rpc.package_requests import check_languages
from puzzlepad.rpc.program_plans import ProgramPlan, make_program_plan
from puzzlepad.stress.generation import hooks
from puzzlepad.stress.judging.attribution import get_checked_reference
from puzzlepad.stress.package.layout import PackageLayout
from puzzlepad.stress.package.model import ProblemPackage
from puzzlepad.stress.package.roles import get_role, is_single_generator
from puzzlepad.stress.spec_loading import build_assertion_source


def plan_package_programs(
    package: ProblemPackage, files: Mapping[str, str], *, with_generators: bool
) -> list[ProgramPlan]:
    """`files` maps paths to texts, and supplies the headers."""
    if with_generators and not package.generators:
        unbuildable = find_unbuildable_helpers(PackageLayout(skipped=package.skipped))
        check_languages(filter(None, [unbuildable.get("generator")]))
    headers_by_path = {path: text for path, text in files.items() if get_role(path) == "header"}

    def plan_program(path: str, group: str) -> ProgramPlan:
        language, source = get_browser_language(path) or "", package.sources[path]
        headers = map_include_names(headers_by_path, path)
        variants = [hooks.SourceVariant(source, headers)]
        if group == "generators":
            variants = hooks.list_source_variants(path, source, language, headers)
            # A library header, such as testlib.h, may need a hook although the source does not.
            if len(variants) == 1 and language != "python" and not is_single_generator(path):
                variants *= 2
        name = SOLUTION if group == "solution" else path
        return make_program_plan(name, language, variants, interpreter_group=group, path=path)

    generators = [generator.program for generator in package.generators if with_generators]
    judging_helpers = filter(None, (package.validator, package.reference, package.checker))
    plans = [
        plan_program(package.solution, "solution"),
        *(plan_program(path, "generators") for path in generators),
        *(plan_program(path, "judging") for path in judging_helpers),
    ]
    if package.reference and (checked_name := get_checked_reference(package)):
        plan = plan_program(package.reference, "judging")
        plans.append({**plan, "name": checked_name, "fallback": package.reference})
    if package.spec and (assertion_source := build_assertion_source(package)):
        name = package.spec.name
        variants = [hooks.SourceVariant(assertion_source, {})]
        language = get_program_language(package, name)
        plans.append(
            make_program_plan(name, language, variants, interpreter_group="judging", path=name)
        )
    return plans


def get_program_language(package: ProblemPackage, path: str) -> str:
    """The program under the spec's path is the Python that checks its `assert` lines."""
    is_spec = package.spec and path == package.spec.name
    return "python" if is_spec else get_browser_language(path) or ""
