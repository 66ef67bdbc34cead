from offtime.rulebook.schema import Schema


class Jobs(Schema):
    pass
