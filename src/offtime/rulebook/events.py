from offtime.rulebook.schema import Schema


class Events(Schema):
    pass
