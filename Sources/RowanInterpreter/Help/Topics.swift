/// Pages of the manual that are about no one command or function.
enum Topics {
  static let all: [(name: String, text: String)] = [
    (
      "statements",
      """
      A cell is statements, one a line or parted by `;`. `#` starts a comment.

        orders | where price > 10 | sort price desc    a pipeline
        sort price desc                                a command alone works on the current table, `_`
        big = orders | where price > 100               names a table
        limit = 100                                    names a value, used as $limit
        define tidy = hide id | sort name              names a run of steps, used as `people | tidy`
        function half(x) = x / 2                       names an expression, used as `half(score)`
        use "metrics.rowan"                            runs a file of such statements

      A statement goes on inside brackets, after `|`, `,`, `=` or an operator, and when the next line starts with `|`. \
      A cell displays its last result unless it ends with `;`.
      """
    ),
    (
      "define",
      """
      define NAME = STEP | STEP …
      define NAME(PARAMETER, …) = STEP | STEP …

      Names a run of steps, used as `orders | NAME`. It wins over a command of the same name. Values such as $limit \
      are read when it is used. A parameter stands for the column, column list, expression or table that it is given.

        define best(key, n) = sort key desc | head n
        people | best(score, 2)
      """
    ),
    (
      "function",
      """
      function NAME(PARAMETER, …) = EXPRESSION

      Names an expression. With aggregates in it, it is a measure, for `summarize` and `total`. A parameter stands for \
      the column or expression that it is given, and hides a column of its name. It wins over a built-in function of \
      the same name, and can't call itself. A comment on the lines above it is its help. `help functions` lists the \
      built-in ones.

        function revenue() = sum(price * quantity)
        orders | summarize revenue() by region
      """
    ),
    (
      "each",
      """
      each(COLUMNS) = EXPRESSION

      Repeats an item of `rename`, `update`, `derive`, `summarize`, `total` or `validate` for each column of a list, \
      with `it` as that column. In `rename`, `it` is the column's name, as text.

        orders | rename each(all) = title_case(it)
        orders | update each(typed(text)) = trim(it)
        orders | summarize each(quantity..price) = sum(it) by region
      """
    ),
    (
      "operators",
      """
      From the loosest to the tightest:

        or
        and
        not
        ==  !=  <  <=  >  >=  in  not in
        ..                                  a range, both ends included
        ??                                  the left side unless it is null
        +  -
        *  /  //  %                         `/` gives a float, `//` floors; by zero they give null
        -                                   negation
        ^
        x[1]  x[-1]  x["key"]

      A bare word is a column, $word a named value and word( a function. Backticks quote any column's name.
      """
    ),
    (
      "types",
      """
        integer    64 bits                          12, 1_000
        decimal    exact, to 38 digits              12.50
        float      approximate                      1e-7
        text                                        "a", 'a', r"\\d", f"{name}: {$rate as percent(1)}"
        boolean                                     true, false
        date, time, datetime                        text beside one is read as ISO: ordered >= "2024-01-01"
        duration                                    days(3), months(1)
        json       nested values                    [1, 2], {a: 1}

      `+`, `-`, `*` and `sum` are exact on integers and decimals, and overflow is an error.
      """
    ),
    (
      "null",
      """
      There is one missing value, null. `==`, `!=` and `in` are always true or false, so `x == null` tests for it and \
      `x != 1` keeps nulls. Other operators pass null on; `and` and `or` are three-valued. Aggregates skip nulls and, \
      counts aside, give null when nothing is left. Null is a group of its own, sorts last, and never matches in a join.
      """
    ),
    (
      "columns",
      """
      Where a command takes a list of columns, each item is one of:

        price, `Given Name`     a name; case is ignored if only one column fits
        address                 those that a nested record became, such as address.city
        q1..q4                  the columns from one to another
        matching("^q")          those whose name matches a regular expression
        typed(number)           those of a type
        all
        $names                  a named text, or a list of them
      """
    ),
    (
      "examples",
      "The manual's examples use these made-up tables. Paste this into a cell to try them.\n\n"
        + ExampleTables.code
    ),
  ]
}
