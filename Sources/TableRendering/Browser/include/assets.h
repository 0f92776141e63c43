// The browser code, as C strings. Modules are joined in the order in which they need one another.

/// What the inline script and the extension share.
extern const unsigned char *const browser_table_script;
extern const unsigned char *const browser_table_style;

extern const unsigned char *const browser_inline_script;
extern const unsigned char *const browser_loader_script;

/// What the extension and the Python module's widget share.
extern const unsigned char *const browser_lab_script;
extern const unsigned char *const browser_lab_style;

extern const unsigned char *const browser_plugin_script;
extern const unsigned char *const browser_widget_script;
