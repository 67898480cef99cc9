# The page's sources, built into the tool as the strings of page_files.h.

# Modules run in this order, and main.js last.
PAGE_MODULES = $(filter-out %/main.js,$(sort $(wildcard render/html/page/*.js))) \
	render/html/page/main.js
PAGE_STYLES = $(sort $(wildcard render/html/style/*.css))

# $(call c_string,NAME): a filter that turns its input into the definition of a C string.
c_string = { echo 'const char $(1)[] = {'; od -An -v -to1 | sed "s/ \([0-7]*\)/'\\\\\1',/g"; \
	echo '0};'; }

# The modules become one, so their top-level names must all differ.
$(TOOL_BUILD)/page_files.c: $(wildcard render/html/page/* render/export/*.js) $(PAGE_STYLES) \
		render/page.mk
	@mkdir -p $(@D)
	@{ cat render/html/page/page.html | $(call c_string,page_html); \
	   cat $(PAGE_STYLES) | $(call c_string,page_css); \
	   sed -e '/^import .*;$$/d' -e '/^import /,/;$$/d' -e 's/^export //' $(PAGE_MODULES) | \
	       $(call c_string,page_js); \
	   cat render/export/svg-zoom.js | $(call c_string,svg_zoom_js); } > $@.new
	@mv $@.new $@

$(TOOL_BUILD)/page_files.o: $(TOOL_BUILD)/page_files.c
	$(CC) $(CFLAGS) -c $< -o $@
