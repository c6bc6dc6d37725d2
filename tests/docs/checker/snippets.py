"""Every C++ block compiles. To keep that cheap, most of a page is one translation unit."""

import json
import re

PRELUDE = """#include <iostream>
#include <quadrille/quadrille.hpp>
using namespace quadrille;
"""
INCLUDE = re.compile(r"^#include .*", re.MULTILINE)


def check(page, build):
    shared = []
    for block in page.blocks:
        if block.language != "cpp" or "from" in block.marks:
            continue
        is_program = re.search(r"^int main\(", block.text, re.MULTILINE)
        if is_program or "fails" in block.marks:
            source = (
                _placed(page, block, block.text) if is_program else _unit(page, [*shared, block])
            )
            yield from _judge(block, build.compile(source))
        else:
            shared.append(block)
    if shared:
        yield from _judge(shared[0], build.compile(_unit(page, shared)))


def _judge(block, errors):
    expected = block.marks.get("fails")
    if expected is None:
        if errors:
            yield block.line, f"the C++ from here on does not compile:\n{errors}"
    elif not any(expected in line for line in re.findall("error: .*", errors or "")):
        yield block.line, f'this should fail with "{expected}", but gives:\n{errors or "no error"}'


def _unit(page, blocks):
    """Each block opens a scope inside the last, so it can use earlier names or declare them anew."""
    includes, outside, inside = [], [], []
    for block in blocks:
        given = block.marks.get("given", "")
        includes += INCLUDE.findall(f"{given}\n{block.text}")
        code = INCLUDE.sub("", f"{given}\n{_placed(page, block, block.text)}")
        if "top level" in block.marks:
            outside.append(code)
        else:
            inside.append("{\n" + code)
    return "\n".join(
        [*includes, PRELUDE, *outside, "void page() {", *inside, "}" * len(inside), "}"]
    )


def _placed(page, block, code):
    """Makes the compiler's messages name the page and its lines."""
    return f"#line {block.line + 1} {json.dumps(str(page.path), ensure_ascii=False)}\n{code}"
