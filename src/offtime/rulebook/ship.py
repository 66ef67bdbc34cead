from offtime.rulebook.schema import Schema


class Ship(Schema):
    pass
