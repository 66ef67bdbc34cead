from offtime.rulebook.schema import Schema


class Worlds(Schema):
    pass
