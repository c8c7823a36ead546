"""A small game with a row filter, for segments and analyses. Its rows come from arithmetic, so they never vary."""

NOW = "2025-03-20T15:00:00"
SQL = """
    CREATE TABLE players (id int PRIMARY KEY, region text, platform text, email text, joined_at timestamp);
    INSERT INTO players
    SELECT n, (ARRAY['North', 'South', 'East'])[1 + n % 3], (ARRAY['iOS', 'Android', 'iOS', NULL])[1 + n % 4],
           CASE n WHEN 1 THEN '=1+1' ELSE 'p' || n || '@mail.test' END,
           timestamp '2025-01-01' + (n * 379 % 1880) * interval '1 hour'
    FROM generate_series(1, 150) n;
    CREATE TABLE logins (player_id int, logged_in_at timestamp);
    INSERT INTO logins
    SELECT id, joined_at + (k * k * (7 + id % 23)) * interval '1 hour' FROM players, generate_series(0, 9) k
    WHERE k <= id % 11;
    CREATE TABLE orders (id serial PRIMARY KEY, player_id int, status text, amount numeric, ordered_at timestamp);
    INSERT INTO orders (player_id, status, amount, ordered_at)
    SELECT id, CASE WHEN (id + k) % 5 = 0 THEN 'failed' ELSE 'paid' END, 20.25 + (id * k * 13) % 70,
           joined_at + (k * (11 + id * 7 % 160) - 30) * interval '1 hour'
    FROM players, generate_series(1, 6) k WHERE k <= id % 7;
    DELETE FROM logins WHERE logged_in_at > '2025-03-20 15:00';
    DELETE FROM orders WHERE ordered_at > '2025-03-20 15:00';
    INSERT INTO orders (player_id, status, amount, ordered_at) VALUES (3, 'paid', 5, '2025-03-20 09:00');
    ANALYZE;
"""
MODEL = """
tables:
  players:
    names: [player, user, 玩家, 用户]
    key: [id]
    time: joined_at
    row_filters: {region: regions}
    dimensions:
      id: {}
      region: {}
      platform: {}
      email: {hidden_from: [viewer]}
      joined_at: {short_names: [joined, 注册]}
  logins:
    names: [login, 登录]
    verbs: [logged in, log in, 登录]
    time: logged_in_at
    joins: {player: {table: players, columns: {player_id: id}}}
    dimensions: {logged_in_at: {}}
  orders:
    names: [order, 订单]
    verbs: [ordered, 下单]
    key: [id]
    time: ordered_at
    joins: {player: {table: players, columns: {player_id: id}}}
    dimensions: {ordered_at: {}, status: {values: {paid: [付费]}}}
    measures: {amount: {format: money}}
metrics:
  revenue:
    names: [revenue, 收入]
    short_names: [spend, spent, 消费]
    formula: sum(orders.amount)
    filters: [{field: status, values: [paid]}]
  active: {names: [active players], formula: count(logins.player)}
  dau: {names: [DAU], formula: active, per: day}
"""
EVERYWHERE = {"regions": ["North", "South", "East"]}


class Arcade:
    """Its `analyst` sees every row, and its `northerner`, a viewer, one region's."""

    @classmethod
    async def open(cls, stack):
        self = cls()
        self.stack, self.id = stack, await stack.project(SQL, model=MODEL)
        self.analyst = await self.new_analyst()
        self.northerner = await stack.user({"regions": "North"}, **{self.id: "viewer"})
        return self

    async def new_analyst(self):
        return await self.stack.user(EVERYWHERE, **{self.id: "analyst"})

    async def shared(self, kind, body, owner=None):
        owner = owner or self.analyst
        record = await owner.call(f"create_{kind}", project_id=self.id, body=body)
        grants = {"project": "viewer"}
        return await owner.call(f"share_{kind}", project_id=self.id, id=record["id"], version=1, grants=grants)

    async def expected(self, user, sql):
        """In the SQL, `p`, `l` and `o` are the players, logins and orders that the user may see."""
        seen = "region = 'North'" if user is self.northerner else "true"
        views = f"""WITH p AS (SELECT * FROM players WHERE {seen}),
                         l AS (SELECT * FROM logins WHERE player_id IN (SELECT id FROM p)),
                         o AS (SELECT * FROM orders WHERE player_id IN (SELECT id FROM p))"""
        return [list(row) for row in await self.stack.sql(self.id, f"{views} {sql}")]

    async def refusal(self, user, operation, **fields):
        reply = await user.attempt(operation, project_id=self.id, **fields)
        assert 400 <= reply.status_code < 500, reply.text
        return reply.json()["message"]
