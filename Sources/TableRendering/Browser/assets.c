#include "assets.h"

const unsigned char *const browser_table_script = (const unsigned char[]){
#embed "Table/dom.js" suffix(,)
#embed "Table/spelling.js" suffix(,)
#embed "Table/clicks.js" suffix(,)
#embed "Table/tracks.js" suffix(,)
#embed "Table/cells.js" suffix(,)
#embed "Table/headings.js" suffix(,)
#embed "Table/header.js" suffix(,)
#embed "Table/widths.js" suffix(,)
#embed "Table/closed.js" suffix(,)
#embed "Table/folding.js" suffix(,)
#embed "Table/snapshot.js" suffix(,)
#embed "Table/grid.js" suffix(,)
#embed "Table/actions.js" suffix(,)
#embed "Table/menus.js" suffix(,)
#embed "Table/pointer.js" suffix(,)
#embed "Table/keyboard.js" suffix(,)
#embed "Table/table.js" suffix(,)
0};

const unsigned char *const browser_table_style = (const unsigned char[]){
#embed "Table/table.css" suffix(,)
#embed "Table/grid.css" suffix(,)
#embed "Table/cells.css" suffix(,)
#embed "Table/across.css" suffix(,)
0};

const unsigned char *const browser_inline_script = (const unsigned char[]){
#embed "Table/inline.js" suffix(,)
0};

const unsigned char *const browser_loader_script = (const unsigned char[]){
#embed "Table/loader.js" suffix(,)
0};

const unsigned char *const browser_lab_script = (const unsigned char[]){
#embed "Lab/connection.js" suffix(,)
#embed "Lab/commands.js" suffix(,)
#embed "Lab/references.js" suffix(,)
#embed "Lab/editing.js" suffix(,)
#embed "Lab/sums.js" suffix(,)
#embed "Lab/range.js" suffix(,)
#embed "Lab/filters.js" suffix(,)
#embed "Lab/filtering.js" suffix(,)
#embed "Lab/layout.js" suffix(,)
#embed "Lab/reshaping.js" suffix(,)
#embed "Lab/drilling.js" suffix(,)
#embed "Lab/exports.js" suffix(,)
#embed "Lab/chips.js" suffix(,)
#embed "Lab/steps.js" suffix(,)
#embed "Lab/histogram.js" suffix(,)
#embed "Lab/histograms.js" suffix(,)
#embed "Lab/exploration.js" suffix(,)
#embed "Lab/submenus.js" suffix(,)
#embed "Lab/dialogs.js" suffix(,)
#embed "Lab/completions.js" suffix(,)
#embed "Lab/formula.js" suffix(,)
#embed "Lab/download.js" suffix(,)
#embed "Lab/chart.js" suffix(,)
#embed "Lab/fieldItems.js" suffix(,)
#embed "Lab/zones.js" suffix(,)
#embed "Lab/dragging.js" suffix(,)
#embed "Lab/fieldsPanel.js" suffix(,)
#embed "Lab/columnMenu.js" suffix(,)
#embed "Lab/cellMenu.js" suffix(,)
#embed "Lab/tools.js" suffix(,)
#embed "Lab/source.js" suffix(,)
0};

const unsigned char *const browser_widget_script = (const unsigned char[]){
#embed "Lab/Widget/widget.js" suffix(,)
0};

const unsigned char *const browser_plugin_script = (const unsigned char[]){
#embed "Lab/Plugin/kernels.js" suffix(,)
#embed "Lab/Plugin/language.js" suffix(,)
#embed "Lab/Plugin/notes.js" suffix(,)
#embed "Lab/Plugin/opening.js" suffix(,)
#embed "Lab/Plugin/plugin.js" suffix(,)
0};

const unsigned char *const browser_lab_style = (const unsigned char[]){
#embed "Lab/lab.css" suffix(,)
#embed "Lab/exploration.css" suffix(,)
#embed "Lab/analysis.css" suffix(,)
0};
