# Embeds WEB_FILES, which client/web/web.mk lists, in the server.

# Rewritten only when the list changes, so that a file's going is noticed too.
build/web-files.txt: libraries
	@mkdir -p $(@D)
	@echo '$(WEB_FILES)' | cmp -s - $@ || echo '$(WEB_FILES)' >$@

build/web-files.c: server/web/embed.sh build/web-files.txt $(WEB_FILES)
	@echo "embed $@"
	$(Q)sh $< $(WEB_FILES) >$@
