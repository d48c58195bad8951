resource "terraform_data" "shop" {
  input = "staging"
}
