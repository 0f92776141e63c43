/// The tables that have been displayed.
package final class DisplayHistory {}
