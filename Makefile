PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable

.PHONY: setup demo quick test slow lint bench clean

setup: .venv/developing

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	touch $@

.venv/developing: pyproject.toml | $(BIN)/pip
	$(INSTALL) ".[dev]"
	touch $@ .venv/installed

demo: .venv/installed
	$(BIN)/arad grade search assignments/search/samples --out build/demo

# The core of the bank, the judge, the sandbox, the settings files and the gradebook.
quick: setup
	$(BIN)/pytest --numprocesses 2 --dist loadgroup tests/reference/*/test_watch.py \
		$(addprefix tests/problem_bank/, test_reading.py test_marking.py) \
		$(addprefix tests/autograder/, portable intake/test_files.py suite/test_loading.py \
		sandbox/test_guards.py intake/test_gradebook.py gradebook/test_deadlines.py exams/test_plan.py)

test: setup
	$(BIN)/pytest --numprocesses auto --dist loadgroup

slow: setup
	$(BIN)/pytest --numprocesses auto --dist loadgroup -m slow

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	for script in benchmarks/bench_*.py; do $(BIN)/python -m benchmarks.$$(basename $$script .py) || exit 1; done

# These two use Arad from start to end on other systems. They are slow, so `make test` leaves them out.
WALK_THROUGH := -m tests.platforms.walk_through
WINDOWS ?= build/windows
WINE := WINEPREFIX=$(abspath $(WINDOWS))/wine WINEDEBUG=-all WINEDLLOVERRIDES=winedbg.exe=d wine
.PHONY: wine gvisor

# It needs micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64. Wine 8 crashes in
# Python's optional `_wmi`, and lacks the library from which Rust programs take random bytes.
wine: .venv/installed
	test -d $(WINDOWS)/python || CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes \
		--prefix $(abspath $(WINDOWS))/python --platform win-64 --channel conda-forge python=3.12
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir $(WINDOWS) .
	$(BIN)/python -m pip install --quiet --upgrade --no-compile --only-binary :all: \
		--platform win_amd64 --python-version 3.12 --target $(WINDOWS)/python/Lib/site-packages \
		$(WINDOWS)/arad-*.whl colorama
	rm -f $(WINDOWS)/python/DLLs/_wmi.pyd
	$(WINE) winecfg -v win10
	echo "EXPORTS ProcessPrng = advapi32.SystemFunction036" >$(WINDOWS)/random.def
	x86_64-w64-mingw32-ld --shared --entry 0 $(WINDOWS)/random.def \
		-o $(WINDOWS)/wine/drive_c/windows/system32/bcryptprimitives.dll
	$(WINE) $(WINDOWS)/python/python.exe $(WALK_THROUGH) </dev/null 2>&1 | tee $(WINDOWS)/log
	grep --quiet "Every step passed" $(WINDOWS)/log

# It needs Debian's runsc, and root.
gvisor: .venv/installed
	for sandbox in linux wasm; do runsc --network=none --ignore-cgroups do --cwd "$$PWD" \
		$(abspath $(BIN))/python $(WALK_THROUGH) --sandbox $$sandbox || exit 1; done

# make docker-grade COURSE=~/ai ASSIGNMENT=search SUBMISSIONS=class.zip OUT=marks [ARGS="--jobs 4"]
# Only the course's folder is mounted, so the other paths are within it and relative to it.
.PHONY: docker-grade
docker-grade:
	@: "$${COURSE:?is needed}" "$${ASSIGNMENT:?is needed}" "$${SUBMISSIONS:?is needed}" "$${OUT:?is needed}"
	@for path in "$$SUBMISSIONS" "$$OUT"; do case "/$$path/" in //*|/~*|/?:*|*/../*) \
		echo "$$path must be within the course's folder, and relative to it." >&2; exit 2;; esac; done
	docker build --tag arad .
	course=$$(case "$$COURSE" in "~/"*) cd "$$HOME/$${COURSE#??}";; *) cd "$$COURSE";; esac && pwd) && \
	docker run --rm --init --network none --cap-drop ALL --read-only --tmpfs /tmp \
		--user "$$(id -u):$$(id -g)" --volume "$$course:/course" \
		arad grade "$$ASSIGNMENT" "$$SUBMISSIONS" --out "$$OUT" $(ARGS)

clean:
	rm -rf .venv build dist
