"""Sphinx's settings for the site."""

project = html_title = "Classification trees"
extensions = ["myst_nb", "sphinx.ext.githubpages"]
exclude_patterns = ["notebooks/homework"]  # they are downloaded, not read

nb_execution_mode = "off"
nb_code_prompt_show = nb_code_prompt_hide = "The imports and the code"
nb_render_markdown_format = "myst"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 4
suppress_warnings = ["myst.header"]  # a worked solution has headings of its own
smartquotes = False  # an answer such as "a" is typed with straight quotes

mathjax_path = "tex-svg-full.js"
mathjax3_config = {"options": {"enableMenu": False}}  # the menu would load further files

html_theme = "sphinx_book_theme"
html_theme_options = {
    "article_header_end": ["search-button.html"],
    "footer_content_items": [],
    "navbar_persistent": [],
    "back_to_top_button": False,
}
html_context = {"default_mode": "light"}  # like the pictures
html_copy_source = html_use_index = False
html_css_files = ["view.css", "player.css", "site.css"]
html_js_files = [(f"{name}.js", {"defer": "defer"}) for name in ("player", "questions", "page")]
