/// The made-up tables that the manual's examples work on.
enum ExampleTables {
  static let code = #"""
    orders = table """
    order_id,ordered,region,country,customer,product,quantity,price,returned
    1,2023-11-02,Europe,France,Aster,Lamp,1,45.00,false
    2,2023-12-18,Asia,Japan,Birch,Desk,2,120.00,false
    3,2024-01-09,Europe,Spain,Cedar,Pen,10,1.50,false
    4,2024-01-23,Americas,Chile,Dahlia,Chair,4,62.25,true
    5,2024-02-14,Asia,India,Elder,Lamp,3,42.00,false
    6,2024-03-05,Europe,France,Aster,Chair,2,65.00,false
    7,2024-03-28,Americas,Canada,Fern,Desk,1,135.50,false
    8,2024-04-11,Asia,Japan,Birch,Pen,24,1.25,true
    """
    people = table """
    id,name,team,score,email,manager_id
    1,Ada,Red,95,ada@example.org,
    2,Bo,Blue,82,bo@example.com,1
    3,Cleo,Red,,cleo@example.org,1
    4,Dev,Blue,88,dev@example.com,2
    5,Émile,Red,82,emile@example.org,3
    """
    targets = table [{region: "Americas", target: 300}, {region: "Asia", target: 400}, {region: "Europe", target: 250}]
    """#
}
