from offtime.rulebook.schema import Schema


class Careers(Schema):
    pass
