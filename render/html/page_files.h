/* The text of the files in page/ and style/, which render/page.mk builds into the tool. */
#pragma once

extern const char page_html[];
extern const char page_css[]; /* all style sheets */
extern const char page_js[];  /* all of the page's modules */
