// Writes locales.csv from Foundation's list of locales: `swift locales.swift > locales.csv`.
// The names and symbols are Unicode CLDR's. The prices are made up.
import Foundation

let english = Locale(identifier: "en_US")
print(
  "locale,language,native_name,region,currency,currency_name,symbol,decimal_mark,calendar,"
    + "first_weekday,metric,price")
for identifier in Locale.availableIdentifiers.sorted() {
  let locale = Locale(identifier: identifier)
  guard identifier.utf8.count == 5, let language = locale.language.languageCode?.identifier,
    let region = locale.region?.identifier, let currency = locale.currency?.identifier
  else { continue }
  let cents = identifier.utf8.reduce(0) { ($0 * 31 + Int($1)) % 700 } + 100
  let texts = [
    identifier, english.localizedString(forLanguageCode: language),
    locale.localizedString(forLanguageCode: language),
    english.localizedString(forRegionCode: region), currency,
    english.localizedString(forCurrencyCode: currency), locale.currencySymbol,
    locale.decimalSeparator, "\(locale.calendar.identifier)", locale.firstDayOfWeek.rawValue,
    String(locale.measurementSystem == .metric), String(format: "%.2f", Double(cents) / 100),
  ]
  print(texts.map { $0 ?? "" }.map { $0.contains(",") ? "\"\($0)\"" : $0 }.joined(separator: ","))
}
