/* The text of the files in render/page/, which page.mk builds into the tool. */
#ifndef PASSPROF_RENDER_PAGE_FILES_H
#define PASSPROF_RENDER_PAGE_FILES_H

extern const char page_html[];
extern const char page_css[]; /* all style sheets */
extern const char page_js[];  /* all of the page's modules */
extern const char svg_zoom_js[];

#endif
