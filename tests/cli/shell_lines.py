"""Makes random command lines that are safe to run: they name only stand-ins and text tools."""

import base64
import random
import shlex

STAND_INS = ("rec", "log", "bad", "say")
TOOLS = [
    "bash",
    "sh",
    "cat",
    "tee",
    "base64",
    "base32",
    "xxd",
    "rev",
    "tr",
    "gzip",
    "dirname",
    "basename",
    "head",
    "tail",
    "cut",
    "sort",
    "uniq",
    "seq",
    "env",
    "nice",
    "nohup",
    "timeout",
    "xargs",
    "echo",
    "printf",
    "true",
    "false",
    "test",
    "pwd",
    "readlink",
    "realpath",
]
FOLDERS = ("one/deep", "two", "with space", "out")
FILES = {
    "a.txt": "first line\nsecond\n",
    "b.txt": "x y\n",
    ".hidden": "",
    "one/c.md": "",
    "one/deep/d.txt": "",
    "dispatch.sh": '#!/bin/bash\ncase "${1:-none}" in\n a*|x) rec first "$@" ;;\n'
    ' *.txt) shift; rec file "$#" "$*" ;;\n *) log other "${2-unset}" "$0" ;;\nesac\n',
    "one/here.sh": '#!/usr/bin/env bash\nset -e\ncd "$(dirname "${BASH_SOURCE[0]}")"\n'
    'for word; do rec here "$word"; done\n',
    "options.sh": "while getopts ab:c option; do rec $option ${OPTARG:-}; done\n"
    'shift $((OPTIND - 1))\nlog "$@"\n',
    "library.sh": 'lib() { local a=inner; rec lib "$a" "$@"; }\nb=sourced\n',
}
TEXTS = (
    *("a", "b", "x", "abc", "foo.txt", "a/b/c.tar.gz", "-n", "-e", "1", "07", "Hello", "k=v", ""),
    *("two words", " pad ", "a:b::c", "a,b", "*", "*.txt", "?.txt", "[ab]*", "it's", 'q"q', "$a"),
    *("back\\slash", "tab\there", "new\nline", "{x,y}", "~", "#", "a;b", "é", "%s", "&", "(p)"),
)
PLAIN = (
    "a",
    "b",
    "x",
    "abc",
    "foo.txt",
    "-v",
    "--flag=1",
    "a/b",
    "1",
    "42",
    "a.b-c",
    "k=v",
    "+",
    "%",
)
PATTERNS = ("*", "a*", "*.txt", "?", "[a-c]", "[!a]*", "*/", ".*", "b", "' '", '"$b"', "$b", "\\*")
NAMES = ("a", "b", "c")


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.seed = seed
        self.serial = 0

    def pick(self, *choices):
        chosen = self.random.choice(choices)
        return chosen() if callable(chosen) else chosen

    def some(self, make, most=3, least=1, between=" "):
        return between.join(make() for _ in range(self.random.randint(least, most)))

    def fresh(self, prefix):
        self.serial += 1
        return f"{prefix}{self.seed}_{self.serial}"

    def name(self):
        return self.pick(*NAMES)

    def quoted(self, text=None):
        text = self.pick(*TEXTS) if text is None else text
        escaped = "".join("\\" + c if c in '$`"\\' else c for c in text)
        in_hex = "".join(f"\\x{byte:02x}" for byte in text.encode())
        slashed = "".join("'\n'" if c == "\n" else "\\" + c for c in text) or "''"
        if len(text) > 20:
            return self.pick(shlex.quote(text), f'"{escaped}"')
        return self.pick(shlex.quote(text), f'"{escaped}"', f"$'{in_hex}'", slashed)

    def arithmetic(self, depth=2):
        if not depth:
            return self.pick("n", "$n", "1", "2", "7", "010", "0x1f", "2#101", "${#a}", "$#")
        left, right = self.arithmetic(depth - 1), self.arithmetic(depth - 1)
        symbol = self.pick(
            *["+", "-", "*", "<", "<=", "==", "!=", "&", "|", "^", "&&", "||", ">", ","]
        )
        return self.pick(
            f"{left} {symbol} {right}",
            f"({left}){symbol}({right})",
            f"({left}) ? ({right}) : 3",
            self.pick(f"({left}) % 3", f"({left}) / 2", f"!({left})", f"-({left})", "2 ** 3 << 1"),
            self.pick("(n += 2)", "(n++)", "(--n)", left),
        )

    def parameter(self, depth):
        name = self.pick(*NAMES, *NAMES, "1", "2", "list[1]", "list[-1]", "list[@]", "@", "*")
        operand = self.pick(lambda: self.pick(*PLAIN), lambda: self.word(depth - 1), "p q", "")
        pattern = self.pick(*PATTERNS)
        return self.pick(
            lambda: "$" + self.pick(*NAMES, "1", "@", "*", "#", "n", "PWD"),
            f"${{{name}}}",
            f"${{{name}}}",
            lambda: f"${{{name}{self.pick(':-', '-', ':+', '+')}{operand}}}",
            lambda: f"${{{name}{self.pick('#', '##', '%', '%%')}{pattern}}}",
            lambda: (
                f"${{{name}{self.pick('/', '//', '/#', '/%')}{pattern.strip('/')}/"
                + self.pick("", "R", "$b", "'&'", "[&]", "p q")
                + "}"
            ),
            lambda: f"${{{self.name()}{self.pick(':1', ':0:2', ': -2', ':n:1', '^^', ',,', '^')}}}",
            lambda: self.pick("${#a}", "${#list[@]}", "${!list[@]}", "${!ref}", "${list[*]}"),
            lambda: self.pick("${@:2}", "${list[@]:1:2}", "${c:=set}", "${gone:-d}", "${table[k]}"),
        )

    def printer(self, depth):
        word = self.word(depth)
        source = self.pick(
            f"echo {word}",
            lambda: f"echo {self.pick('-n', '-e', '-ne')} {word} 'a\\tb'",
            lambda: (
                "printf "
                + self.pick("%s", "'%s\\n'", "'[%5s|%-3s]'", "'%.2s,'", "%b", "'\\x41%s\\101'")
                + f" {word} {self.word(0)}"
            ),
            lambda: self.pick("pwd", "seq 3", 'cat "$ROOT/a.txt"', "printf '%03d %x' $n 255"),
            lambda: self.pick("dirname", "basename") + f' -- "p/"{self.quoted()}',
            f"cat <<<{word}",
        )
        filters = [
            "base64|base64 -d",
            "base32|base32 -d",
            "xxd -p|xxd -r -p",
            "gzip|gzip -d",
            "base64",
            "cat",
            "rev",
            "\n            tr a-z A-Z",
            "tr -d ' '",
            "tr -s a b",
            "tr '[:upper:]' '[:lower:]'",
            "head -n 1",
            "tail -n +2",
            "head -c 3",
            "\n            tail -1",
            "cut -d: -f2",
            "cut -c2-",
            "cut -d' ' -f1",
            "sort",
            "sort -ru",
            "uniq",
            "tee",
        ]
        return self.pick(source, source, f"{source} | {self.pick(*filters).strip()}")

    def expansion(self, depth):
        if depth <= 0:
            return "${" + self.name() + "}"
        return self.pick(
            *[lambda: self.parameter(depth)] * 5,
            lambda: f"$({self.printer(depth - 1)})",
            lambda: f"$({self.printer(depth - 1)})",
            lambda: f"`echo {self.pick(*PLAIN)} ${self.name()}`",
            lambda: f"$(({self.arithmetic()}))",
        )

    def piece(self, depth):
        return self.pick(
            *[lambda: self.pick(*PLAIN)] * 3,
            self.quoted,
            lambda: self.expansion(depth),
            lambda: f'"{self.expansion(depth)}"',
            lambda: f'"{self.pick(*PLAIN)} {self.expansion(depth)}"',
        )

    def word(self, depth=2):
        return self.some(lambda: self.piece(depth), self.pick(1, 1, 2, 3), between="")

    def argument(self):
        return self.pick(
            *[self.word] * 6,
            lambda: self.pick(
                "{a,b}",
                "x{1..3}",
                "{a,b{c,d}}.e",
                "{08..10}",
                "{c..a}",
                "{,x}",
                "{a}",
                "${a}{b,.c}",
                "$pro{gram,gram.x}",
            ),
            lambda: self.pick(
                "*.txt", "*/", "one/*", "?.t[xy]t", "no*match", "o?e/*/*", ".h*", "~/x"
            ),
            lambda: self.pick(
                '"$@"', '"${list[@]}"', '"<$*>"', '"x${list[@]}y"', "a\\\nb", "$'\\101\\n'"
            ),
        )

    def call(self):
        program = self.pick("rec", "rec", "log", "bad", "r'e'c", '"log"', "\\rec", "$program")
        return f"{program} {self.some(self.argument, least=0)}"

    def wrapped(self):
        wrapper = self.pick(
            *("command", "env", "nice", "nice -n 2", "timeout 60", "nohup", "time", "!", "2>&1"),
            lambda: f"WATCHED={self.word(1)}",
            lambda: f"env WATCHED={self.quoted()}",
            'env -C "$ROOT/two"',
            lambda: f"echo {self.some(lambda: self.pick(*PLAIN))} | xargs " + self.pick("", "-n1"),
        )
        return f"{wrapper} {self.call()}"

    def change(self):
        name = self.name()
        return self.pick(
            *[lambda: f"{name}={self.word()}"] * 3,
            lambda: f"{name}+={self.word(1)}",
            lambda: f"list{self.pick('=', '+=')}({self.some(self.argument)})",
            lambda: f"{self.pick('list[1]', 'list[n+4]', 'table[k]')}={self.word(1)}",
            lambda: f"{self.pick('export WATCHED', 'declare ' + name, 'WATCHED')}={self.word(1)}",
            lambda: f"set -- {self.some(self.argument, least=0)}",
            lambda: self.pick(
                "shift", f"unset {name}", "unset 'list[0]'", "set -f", "set -e", "let n++"
            ),
            lambda: self.pick(
                "IFS=:", "IFS=', '", "IFS=", "unset IFS", "set -o pipefail", "set -a"
            ),
            lambda: f"printf -v {name} '%s-%s' {self.word(1)}",
            lambda: (
                self.pick("", "IFS=: ", "IFS= ")
                + f"read {self.pick('-r a b', 'c', '-ra list', 'a b c')} <<<{self.word(1)}"
            ),
            lambda: f"mapfile -t list < <({self.printer(1)})",
            lambda: f"(({self.arithmetic()}))",
            *[self.move] * 3,
        )

    def move(self):
        folder = self.pick(
            "one", "deep", "'with space'", "missing", "link", '"$ROOT/two"', '"$ROOT"'
        )
        return self.pick(
            f"cd {folder}",
            f"cd {folder}",
            f"pushd {folder} >/dev/null",
            self.pick(
                "popd >/dev/null", 'cd "$ROOT/link/.."', 'cd -P "$ROOT/link"', 'cd "$ROOT/one/.."'
            ),
        )

    def condition(self):
        left, right = f'"{self.expansion(1)}"', self.quoted()
        return self.pick(
            self.call,
            lambda: self.pick("true", "false", "[ -f a.txt ]", "test -d one", "[ $# -gt 1 ]"),
            lambda: f"[ {left} {self.pick('=', '!=')} {right} ]",
            lambda: (
                f"[ {self.pick('-n', '-z', '! -z')} {left} {self.pick('', '-a x', '-o -z x')} ]"
            ),
            lambda: (
                f"[[ {left} {self.pick('==', '!=')} {self.pick(*PATTERNS, '@(a|b)*', '+(?)')} ]]"
            ),
            lambda: "[[ -n $a && ( $n -lt 3 || ! $b =~ ^[a-c]+(.*)$ ) ]]",
            lambda: f"(({self.arithmetic()}))",
        )

    def loop(self, depth):
        body = self.block(depth)
        body += self.pick(
            "", "", f"; {self.condition()} && {self.pick('break', 'continue')}; rec on"
        )
        counter = self.fresh("i")
        return self.pick(
            lambda: f"for {self.name()} in {self.some(self.argument, 2)}; do {body}; done",
            lambda: f"for {self.name()} in x y; do {body}; done",
            f"for (({counter} = 0; {counter} < 2; {counter}++)); do rec ${counter}; {body}; done",
            f"{counter}=0; while [ $(({counter} += 1)) -le 2 ]; do {body}; done",
            f"{counter}=; until [[ ${counter} == xx ]]; do {counter}+=x; {body}; done",
            lambda: f"{self.printer(1)} | while read -r a b; do {self.call()}; done",
            lambda: f'while read -r c; do {self.call()}; done <"$ROOT/a.txt"',
        )

    def branch(self, depth):
        first, second = self.block(depth), self.block(depth)
        end = self.pick(";;", ";;", ";&", ";;&")
        return self.pick(
            lambda: f"if {self.condition()}; then {first}; else {second}; fi",
            lambda: (
                f"if {self.condition()}\nthen {first}\nelif {self.condition()}; then {second}; fi"
            ),
            lambda: f"{self.condition()} && {{ {first}; }} || {{ {second}; }}",
            lambda: f"{self.condition()} {self.pick('&&', '||')} {self.change()}",
            lambda: (
                f"case {self.word(1)} in {self.pick(*PATTERNS)}|x) "
                f"{first} {end} (*) {second};; esac"
            ),
        )

    def function(self, depth):
        name = self.fresh("f")
        start = self.pick("", "local a=$1; ", "local b; ", 'local list=("$@"); ')
        end = self.pick("", "; return 1", "; return; rec never")
        head = self.pick(f"{name}()", f"function {name}")
        call = f"{name} {self.some(self.argument, least=0)}" + self.pick("", " || rec failed")
        return f"{head} {{ {start}{self.block(depth)}{end}; }}; {call}"

    def inner_shell(self, depth):
        code = f"{self.prelude()}; {self.block(depth)}"
        quoted = self.quoted(code)
        path = f'"$ROOT/out/{self.fresh("s")}"'
        end = self.fresh("END")
        return self.pick(
            lambda: f"eval {self.quoted(self.block(depth))}",
            lambda: f"eval rec {self.quoted(self.argument())} $n",
            lambda: (
                f"bash {self.pick('-c', '-ec')} {quoted} zero {self.some(self.argument, least=0)}"
            ),
            f"echo {base64.b64encode(code.encode()).decode()} | base64 -d | bash",
            f"printf %s {code.encode().hex()} | xxd -r -p | bash -s x",
            f"{{ bash <<'{end}'\n{code}\n{end}\n}}",
            f'{{ sh <<-{end}\n\trec "$n" \\$# $((n + 1)) `echo x`\n\t{end}\n}}',
            f"printf '%s\\n' {quoted} >{path}; {self.pick('bash', 'source', 'bash <')} {path}",
            f"echo 'rec 1' >{path}; echo log $n | tee -a {path} >/dev/null; cat {path} | sh",
            f"{self.pick('bash', '.')} <(printf %s {quoted})",
            lambda: f"(trap {self.quoted(self.call())} EXIT; {self.block(depth)})",
        )

    def script(self):
        arguments = self.some(self.argument, least=0)
        return self.pick(
            f'"$ROOT/dispatch.sh" {arguments}',
            f'bash "$ROOT/one/here.sh" {arguments}',
            f'bash "$ROOT/options.sh" {self.pick("-a", "-acb x", "-bz -- -c", "-q")} {arguments}',
            f'. "$ROOT/library.sh"; lib {arguments}',
        )

    def statement(self, depth):
        simple = (self.call, self.call, self.wrapped, self.change, self.change)
        if not depth:
            return self.pick(*simple)
        depth -= 1
        return self.pick(
            *simple,
            lambda: self.loop(depth),
            lambda: self.branch(depth),
            lambda: self.function(depth),
            lambda: self.inner_shell(depth),
            self.script,
            lambda: self.pick(
                lambda: f"( {self.block(depth)}{self.pick('', '; exit 3')} )",
                lambda: f"{{ {self.block(depth)}; }} | {self.call()}",
                lambda: f"{{ {self.block(depth)}; }} & wait",
                lambda: f"{self.name()}=$({self.condition()} >/dev/null && echo yes || echo no)",
                lambda: self.pick(f'rec "$(say {self.word(0)})"', f"{self.call()} # rec hidden\n:"),
            ),
        )

    def block(self, depth):
        return self.some(lambda: self.statement(depth), 2, between=self.pick("; ", "\n"))

    def prelude(self):
        values = " ".join(f"{name}={self.quoted()}" for name in NAMES)
        return f"{values} n=2 ref=a program=rec list=(p 'q r' s); declare -A table=([k]=v)"

    def line(self):
        return f"{self.prelude()}; {self.block(2)}; {self.call()}"
