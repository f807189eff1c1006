-- A made-up shop.
CREATE TABLE orders (id INTEGER PRIMARY KEY, item TEXT NOT NULL, cents INTEGER NOT NULL, status TEXT NOT NULL);
CREATE TABLE refunds (order_id INTEGER NOT NULL REFERENCES orders, cents INTEGER NOT NULL);

INSERT INTO orders VALUES
  (101, 'mug', 1800, 'delivered'),
  (102, 'lamp', 6250, 'delivered'),
  (103, 'rug', 12000, 'shipped'),
  (104, 'kettle', 3900, 'delivered');
INSERT INTO refunds VALUES (104, 3900);
