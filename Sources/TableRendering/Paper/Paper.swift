/// The sheet that a document is printed on.
package enum Paper: String, CaseIterable, Sendable {
  case a4, letter

  /// The CSS pixels between the margins, on whichever size has fewer. A browser's reader may
  /// print on either.
  static let width = (upright: 680.0, turned: 945.0)

  /// The rules for printing a document that holds `PaperTable`s.
  package func style(isTurned: Bool) -> String {
    """
    @page {
      size: \(rawValue) \(isTurned ? "landscape" : "portrait");
      margin: 15mm 14mm 16mm;
      @bottom-center { content: counter(page) " / " counter(pages); font: 8pt system-ui, sans-serif; color: #5d666f; }
    }
    .rowan-panel + .rowan-panel { margin-top: 1.5rem; }
    @media screen { .rowan-on-paper { display: none; } }
    @media print {
      .rowan-on-screen, .rowan-fold, .rowan-summary[data-whole] { display: none !important; }
      .rowan-panel { zoom: var(--zoom); }
      .rowan-panel div { overflow: visible !important; max-height: none !important; }
      .rowan-panel tbody div { width: auto !important; max-width: 36em !important; white-space: normal; }
      .rowan-panel thead :is(th, td) { white-space: normal !important; }
      .rowan-panel tr > :not(:first-child) { padding-left: 3px !important; }
      .rowan-panel tfoot { display: table-row-group; }
      .rowan-panel tr, .rowan-short { break-inside: avoid; }
      .rowan-panel :is(caption, [data-open]) { break-after: avoid; }
      .rowan-panel :is(.rowan-total, .rowan-footnotes, .rowan-summary) { break-before: avoid; }
    }

    """
  }
}
