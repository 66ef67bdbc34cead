from offtime.rulebook.schema import Schema


class Rumours(Schema):
    pass
