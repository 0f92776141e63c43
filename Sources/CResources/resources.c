#include "resources.h"

// `#embed` compiles in a moment, where SwiftPM's `embedInCode` takes seconds for each file.

static const unsigned char kernel_json[] = {
#embed "../../kernelspec/kernel.json"
};
const EmbeddedFile embedded_kernel_json = {kernel_json, sizeof kernel_json};

static const unsigned char logo_32[] = {
#embed "../../kernelspec/logo-32x32.png"
};
const EmbeddedFile embedded_logo_32 = {logo_32, sizeof logo_32};

static const unsigned char logo_64[] = {
#embed "../../kernelspec/logo-64x64.png"
};
const EmbeddedFile embedded_logo_64 = {logo_64, sizeof logo_64};

static const unsigned char logo_svg[] = {
#embed "../../kernelspec/logo-svg.svg"
};
const EmbeddedFile embedded_logo_svg = {logo_svg, sizeof logo_svg};

static const unsigned char report_css[] = {
#embed "../RowanReports/Writing/report.css"
};
const EmbeddedFile embedded_report_css = {report_css, sizeof report_css};
