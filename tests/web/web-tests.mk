# make test-web           play real games in Chromium; ONLY='reload' picks tests by their titles
# make lint-web           prettier, eslint, and tsc on the JSDoc types
# make screenshots        every screen in both themes, into build/screenshots/

# Hosting needs no browser, so plain `make deps` and `make deps run` leave these out.
NODE_PACKAGES := $(if $(shell command -v npm),,nodejs npm)
DEV_PACKAGES += $(NODE_PACKAGES)
ifneq ($(filter test test-web screenshots,$(MAKECMDGOALS)),)
export FOR_WEB_TESTS := yes
endif
CHROMIUM_PACKAGE := $(if $(shell command -v chromium || command -v chromium-browser),,chromium)
TEST_PACKAGES += $(if $(FOR_WEB_TESTS),$(CHROMIUM_PACKAGE) fonts-dejavu-core $(NODE_PACKAGES))

NODE_MODULES := tests/web/node_modules/.package-lock.json
NODE_TOOLS := tests/web/node_modules/.bin
PRETTIER := $(NODE_TOOLS)/prettier --config tests/web/prettier.json --log-level warn \
            'client/web/**/*.{js,css}' 'tests/web/*.js'

.PHONY: test-web lint-web format-web screenshots

$(NODE_MODULES): tests/web/package-lock.json
	@command -v npm >/dev/null || { echo "Missing: npm. 'make deps test' installs it." >&2; exit 1; }
	$(Q)cd tests/web && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

run_web_tests = timeout 900 node --test --test-reporter=spec --test-concurrency=2 \
                $(if $(ONLY),--test-name-pattern='$(ONLY)') tests/web/*.test.js

test: $(NODE_MODULES)
test-web: build/san/inarowd build/san/inarow $(NODE_MODULES)
	@$(run_web_tests)

screenshots: build/san/inarowd $(NODE_MODULES)
	@SIZES='$(SIZES)' node --test-reporter=spec tests/web/screenshots.js

lint: lint-web
lint-web: build/web/built.js $(NODE_MODULES)
	$(Q)$(PRETTIER) --check
	$(Q)$(NODE_TOOLS)/eslint --config tests/web/eslint.config.js client/web tests/web
	$(Q)$(NODE_TOOLS)/tsc --checkJs --strict --project tests/web

format: format-web
format-web: $(NODE_MODULES)
	$(PRETTIER) --write
