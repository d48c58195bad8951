"""Random Makefiles whose recipes only call the stand-in `rec`."""

WORDS = ["a", "b.c", "d/e.o", "f-g", "h_1", "x.y.z", "lib/k.c", "7", "a", "q.o"]
NAMES = ["A", "B", "C", "D", "E", "F"]
GOALS = 24


class Generator:
    def __init__(self, chance):
        self.chance = chance
        self.pick = chance.choice

    def words(self):
        return " ".join(self.chance.choices(WORDS, k=self.chance.randint(1, 3)))

    def text(self, names, depth=2):
        """Return text that refers only to `names`, so that no variable refers to itself."""
        if depth == 0 or self.chance.random() < 0.25:
            if names and self.chance.random() < 0.6:
                return self.pick(
                    ["$({})", "${{{}}}", "${}", "$({}:.c=.o)", "$({}:%.o=o/%)"]
                ).format(self.pick(names))
            return self.words()
        forms = [
            "@ @", "@@", "$(subst .,_,@)", "$(patsubst %.c,s/%.h,@)", "$(strip  @ )",
            "$(filter %.c a,@)", "$(filter-out %.o,@)", "$(findstring a,@)", "$(sort @ @)",
            "$(word 2,@)", "$(wordlist 2,3,@ @)", "$(words @)", "$(firstword @)", "$(lastword @)",
            "$(dir @)", "$(strip $(notdir @))", "$(suffix @)", "$(basename @)",
            "$(addprefix p/,@)", "$(addsuffix .s,@)", "$(join @,@)", "$(if $(filter a,@),@,@)",
            "$(or $(filter 7,@),@)", "$(and $(filter %.c,@),@)", "$(foreach v,@,$(v)-$v)",
            "$(call pair,@,@)", "$(shell echo @)", "$(wildcard src/*.c) @", "$(notdir $(CURDIR))",
            f"$(origin {self.pick(NAMES)})", f"$(flavor {self.pick(NAMES)})", "$(MAKELEVEL)",
        ]  # fmt: skip
        first, *rest = self.pick(forms).split("@")
        return first + "".join(self.text(names, depth - 1) + part for part in rest)

    def assignment(self, signs=("=", ":=", "+=", "?=", "::=")):
        index = self.chance.randrange(len(NAMES))
        prefix = self.pick(["", "", "", "", "export ", "override "])
        return f"{prefix}{NAMES[index]} {self.pick(signs)} {self.text(NAMES[:index])}"

    def condition(self):
        a, b = self.text(NAMES, 1), self.pick(["", *WORDS])
        name = self.pick(NAMES)
        return self.pick(
            [f"ifeq ({a},{b})", f"ifneq ({a}, {b})", f"ifeq '{a}' \"{b}\"", f"ifdef {name}",
             f"ifndef {name}"]
        )  # fmt: skip

    def block(self, body):
        lines = [self.condition(), body()]
        if self.chance.random() < 0.3:
            lines += [f"else {self.condition()}", body()]
        if self.chance.random() < 0.6:
            lines += ["else # otherwise", body()]
        return "\n".join([*lines, "endif"])

    def statement(self):
        name = self.pick(NAMES)
        return self.pick(
            [
                self.assignment,
                self.assignment,
                self.assignment,
                lambda: self.assignment() + " \\\n   more # comment",
                lambda: self.block(self.statement),
                lambda: f"define {name}\n{self.words()}\nendef",
                lambda: f"{name} != echo {self.words()}",
                lambda: f"$(eval {name} := {self.words()})",
                lambda: f"{self.pick(['export', 'unexport'])} {name}",
            ]
        )()

    def command(self):
        text = self.text([*NAMES, "@", "<", "^"])
        variable = self.pick(NAMES)
        forms = [f"rec {text}"] * 6 + [
            f"rec '{text}'",
            f"rec $(@F) \\\n\t  {text}",
            f"cd src && rec {text}",
            f'rec "$${{{variable}:-none}}"',
            f"for i in 1 2; do rec $$i {text}; done",
            "$(call twice,$@)",
            f"$(eval LATE := {text})rec $(LATE)",
            f"$(MAKE) -C sub inner {variable}={self.pick(WORDS)}",
        ]
        if self.chance.random() < 0.01:
            return "\trec $(shell opaque)"
        return "\t" + self.pick(["", "", "@", "-", "+", "@-"]) + self.pick(forms)

    def recipe(self):
        if self.chance.random() < 0.15:
            return self.block(self.command) + "\n" + self.command()
        return "\n".join(self.command() for _ in range(self.chance.randint(1, 2)))

    def goal(self, name):
        needs = self.pick(
            ["", "", f"{name}.dep", f"| {name}.dep", f"{name}.pat", f"out/{name}.pat src/m.c",
             f"{name}.static", f"{name}.made", f"{name}.both"]
        )  # fmt: skip
        lines = [f"{name}: {needs}", self.recipe()]
        if ".dep" in needs:
            lines.append(f"{name}.dep: ; rec $@ {self.text(NAMES)}")
        if ".static" in needs:
            lines += [f"{name}.static: %.static: %.pat", "\trec $* $<"]
        if ".made" in needs:
            lines.append(f"$(eval $(call template,{name}))")
        if ".both" in needs:
            lines += [f"{name}.both::", self.command(), f"{name}.both::", self.command()]
        if self.chance.random() < 0.3:
            lines.append(f"{name}: {self.assignment(('=', ':=', '+='))}")
        return "\n".join(lines)

    def files(self):
        main = [
            "pair = $(2) $(1)",
            "define twice\nrec first $(1)\n@rec second $(1)\nendef",
            "define template\n$(1).made:\n\trec $$@ $(1) $$(A)\nendef",
            *(self.statement() for _ in range(6)),
            "include more.mk",
            "-include absent.mk",
            self.pick(["", "", "", "", "", ".ONESHELL:", ".EXPORT_ALL_VARIABLES:"]),
            f"%.pat: {self.assignment(('=', '+='))}",
            "%.pat:\n\trec $* $(@D) $(B) $(E)",
            "mark-%:\n\t+rec $@",
            *(self.goal(f"g{number}") for number in range(GOALS)),
        ]
        return {
            "Makefile": "\n".join(main) + "\n",
            "more.mk": "\n".join(self.statement() for _ in range(3)) + "\n",
            "sub/Makefile": f"{self.statement()}\ninner:\n\trec $(A) $(C) {self.text(NAMES)}\n",
            "src/m.c": "",
            "src/n.c": "",
            "src/sub/Makefile": "inner:\n\trec nested\n",
        }

    def line(self):
        """Return a command line that makes every goal, each after a mark of its own."""
        calls = []
        for start in range(0, GOALS, 8):
            inherited = self.pick(["", "", f"{self.pick(NAMES)}=inherited "])
            given = self.pick(["", "", f"{self.pick(NAMES)}='{self.words()}'"])
            option = self.pick(["", "", "", "", "-e", "-n", "-f Makefile", "-C src/.."])
            goals = " ".join(f"mark-{number} g{number}" for number in range(start, start + 8))
            calls.append(f"{inherited}make -i {option} {given} {goals}")
        return "; ".join(calls)
