import TableCore
import TableFormats

/// The functions of libpq that Rowan calls, under their own names less `PQ`.
struct LibPQ: Sendable {
  typealias Handle = OpaquePointer
  typealias Text = UnsafePointer<CChar>
  typealias Texts = UnsafePointer<Text?>

  /// libpq's own numbers.
  enum ResultStatus: Int32 {
    case commandOK = 1
    case copyOut = 3
  }
  enum ErrorField: Character {
    case state = "C"
    case message = "M"
    case hint = "H"
  }

  /// The wheel carries it: see `Packaging/build_hook.py`.
  private static let library = SystemLibrary(
    "libpq", files: ["libpq.so.5", "libpq.5.dylib"], debianPackage: "libpq5",
    neededBy: "PostgreSQL")
  private static let opened = Memo<LibPQ>()

  static func shared() throws -> LibPQ { try opened.value(LibPQ.init) }

  let conninfoParse: @convention(c) (Text, UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer?
  let conninfoFree: @convention(c) (UnsafeMutableRawPointer) -> Void
  let connectdbParams: @convention(c) (Texts, Texts, Int32) -> Handle?
  let finish: @convention(c) (Handle) -> Void
  let status: @convention(c) (Handle) -> Int32
  let errorMessage: @convention(c) (Handle) -> Text
  let parameterStatus: @convention(c) (Handle, Text) -> Text?
  let serverVersion: @convention(c) (Handle) -> Int32
  let db: @convention(c) (Handle) -> Text
  let socket: @convention(c) (Handle) -> Int32
  let setNoticeProcessor:
    @convention(c) (Handle, @convention(c) (Handle?, Text?) -> Void, Handle?) -> Handle?
  let setnonblocking: @convention(c) (Handle, Int32) -> Int32
  let sendQuery: @convention(c) (Handle, Text) -> Int32
  let sendQueryParams:
    @convention(c) (Handle, Text, Int32, Handle?, Handle?, Handle?, Handle?, Int32) -> Int32
  let sendPrepare: @convention(c) (Handle, Text, Text, Int32, Handle?) -> Int32
  let sendDescribePrepared: @convention(c) (Handle, Text) -> Int32
  let flush: @convention(c) (Handle) -> Int32
  let consumeInput: @convention(c) (Handle) -> Int32
  let isBusy: @convention(c) (Handle) -> Int32
  let getResult: @convention(c) (Handle) -> Handle?
  let getCopyData:
    @convention(c) (Handle, UnsafeMutablePointer<UnsafeMutablePointer<UInt8>?>, Int32) -> Int32
  let freemem: @convention(c) (UnsafeMutableRawPointer?) -> Void
  let resultStatus: @convention(c) (Handle) -> Int32
  let resultErrorField: @convention(c) (Handle, Int32) -> Text?
  let nfields: @convention(c) (Handle) -> Int32
  let fname: @convention(c) (Handle, Int32) -> Text
  let ftype: @convention(c) (Handle, Int32) -> UInt32
  let fmod: @convention(c) (Handle, Int32) -> Int32
  let clear: @convention(c) (Handle) -> Void
  let getCancel: @convention(c) (Handle) -> Handle?
  let cancel: @convention(c) (Handle, UnsafeMutablePointer<CChar>, Int32) -> Int32
  let freeCancel: @convention(c) (Handle) -> Void

  private init() throws {
    func function<Function>(_ name: String) throws -> Function {
      try Self.library.function("PQ" + name)
    }
    conninfoParse = try function("conninfoParse")
    conninfoFree = try function("conninfoFree")
    connectdbParams = try function("connectdbParams")
    finish = try function("finish")
    status = try function("status")
    errorMessage = try function("errorMessage")
    parameterStatus = try function("parameterStatus")
    serverVersion = try function("serverVersion")
    db = try function("db")
    socket = try function("socket")
    setNoticeProcessor = try function("setNoticeProcessor")
    setnonblocking = try function("setnonblocking")
    sendQuery = try function("sendQuery")
    sendQueryParams = try function("sendQueryParams")
    sendPrepare = try function("sendPrepare")
    sendDescribePrepared = try function("sendDescribePrepared")
    flush = try function("flush")
    consumeInput = try function("consumeInput")
    isBusy = try function("isBusy")
    getResult = try function("getResult")
    getCopyData = try function("getCopyData")
    freemem = try function("freemem")
    resultStatus = try function("resultStatus")
    resultErrorField = try function("resultErrorField")
    nfields = try function("nfields")
    fname = try function("fname")
    ftype = try function("ftype")
    fmod = try function("fmod")
    clear = try function("clear")
    getCancel = try function("getCancel")
    cancel = try function("cancel")
    freeCancel = try function("freeCancel")
  }

  /// The settings that an address gives, by keyword. Nil if libpq can't read it.
  func settings(in address: String) -> [String: String]? {
    guard let options = conninfoParse(address, nil) else { return nil }
    defer { conninfoFree(options) }
    // A `PQconninfoOption` is six pointers and a padded integer. The first is its keyword, and the
    // fourth its value.
    let (wordsPerOption, valueWord) = (7, 3)
    var words = options.assumingMemoryBound(to: Text?.self)
    var settings: [String: String] = [:]
    while let keyword = words[0] {
      settings[String(cString: keyword)] = words[valueWord].map { String(cString: $0) }
      words += wordsPerOption
    }
    return settings
  }
}
