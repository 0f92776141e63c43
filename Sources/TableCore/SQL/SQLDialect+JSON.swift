/// Values written as text and as JSON, and JSON taken apart, in SQL.
extension SQLDialect {
  /// As `Value.plainText`.
  func plainText(_ value: SQL, _ type: DataType) throws -> SQL {
    switch type {
    case .text: return value
    case .null, .integer, .boolean, .date: return cast(value, to: .text)
    case .decimal: return cast(cast(value, to: type), to: .text)
    case .json:
      return "CASE WHEN starts_with(\(value), '\"') THEN \(jsonScalar(value)) ELSE \(value) END"
    case .float where self == .duckdb:
      // Between 2^53 and 1e16, Rowan writes an exponent and DuckDB doesn't.
      let written = cast(value, to: .text)
      return refusing(
        written, matching: #"^-?9\d{15}"#, to: "write so large a float",
        else: "CASE WHEN isnan(\(value)) THEN 'NaN' ELSE \(written) END")
    case .datetime(let zone) where zone == nil || zone == "UTC":
      let full = pick(
        duckdb: "strftime(\(value), '%Y-%m-%dT%H:%M:%S.%f')",
        trino: "replace(\(cast(cast(value, to: type), to: .text)), ' ', 'T')")
      let short = replacingMatches(in: full, of: #"(\.000)?000$"#, with: "''")
      return zone == nil ? short : "(\(short) || 'Z')"
    default: throw refusal("write \(type.phrase) as text")
    }
  }

  /// As `Value.jsonText`.
  func jsonText(_ value: SQL, _ type: DataType) throws -> SQL {
    if type == .json { return value }
    let text = try plainText(value, type)
    let quoted = pick(
      duckdb: "CAST(to_json(\(text)) AS VARCHAR)", trino: "json_format(CAST(\(text) AS JSON))")
    if type == .float { return "CASE WHEN \(isFinite(value)) THEN \(text) ELSE \(quoted) END" }
    return type.isNumber || type == .boolean ? text : quoted
  }

  /// A JSON string without its quotes and escapes.
  func jsonScalar(_ json: SQL) -> SQL {
    pick(duckdb: "json_extract_string(\(json), '$')", trino: "json_extract_scalar(\(json), '$')")
  }

  /// The elements of a JSON list, each as JSON. Null for any other value.
  package func jsonElements(_ json: SQL) -> SQL {
    let list: SQL = "CASE WHEN starts_with(\(json), '[') THEN \(json) END"
    return pick(
      duckdb: "CAST(json_extract(\(list), '$[*]') AS VARCHAR[])",
      trino: mapping("CAST(json_parse(\(list)) AS ARRAY(JSON))", "item", to: "json_format(item)"))
  }

  /// An element by its place from 1 or from the end, or a field by its name.
  func jsonElement(of json: SQL, at key: SQL, _ keyType: DataType) -> SQL {
    guard keyType == .text else {
      let function = pick(duckdb: "list_extract", trino: "element_at")
      return "NULLIF(\(function)(\(jsonElements(json)), NULLIF(\(key), 0)), 'null')"
    }
    let record: SQL = "CASE WHEN starts_with(\(json), '{') THEN \(json) END"
    let pointer: SQL = "'/' || replace(replace(\(key), '~', '~0'), '/', '~1')"
    let field = pick(
      duckdb: "CAST(json_extract(\(record), \(pointer)) AS VARCHAR)",
      trino: "json_format(element_at(CAST(json_parse(\(record)) AS MAP(VARCHAR, JSON)), \(key)))")
    return "NULLIF(\(field), 'null')"
  }

  /// `result`, which parses `json`, unless that would change how one of its values is written:
  /// the engines read numbers as floats, and Trino sorts the keys of records.
  package func keepingSpelling(of json: SQL, _ result: SQL) -> SQL {
    let number = #"(?:^|[\[,:])-?(?:\d+\.\d+0|[\d.]{19,}|0\.0000\d*)(?:[\],}]|$)"#
    let nestedRecord = #"[\[,:]\{[^}]*,"#
    return refusing(
      json, matching: self == .trino ? number + "|" + nestedRecord : number,
      to: "take this JSON apart", else: result)
  }
}
